packages:
  - packages/*
  - apps/*
  # It installs on its own, so that its peers stay out of the default install.
  - '!apps/benchmarks'
engineStrict: true
confirmModulesPurge: false
ignoredBuiltDependencies:
  - esbuild
