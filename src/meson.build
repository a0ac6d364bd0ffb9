subdir('demo')
subdir('engine')
subdir('cli')
subdir('app')
