ignoreScripts: true
confirmModulesPurge: false
