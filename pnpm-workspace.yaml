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
# Its imports lack the extensions that Node needs.
patchedDependencies:
  '@amandaghassaei/3d-mesh-utils@1.3.0': apps/model-loader/patches/@amandaghassaei__3d-mesh-utils@1.3.0.patch
