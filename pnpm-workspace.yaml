packages:
  - packages/*
  - apps/*
engineStrict: true
confirmModulesPurge: false
ignoredBuiltDependencies:
  - esbuild
