packages:
  - packages/*
  - apps/*
  # It installs on its own, so that its peers stay out of the default install.
  - '!apps/benchmarks'
confirmModulesPurge: false
engineStrict: true
ignoredBuiltDependencies:
  - esbuild
  - webgpu
