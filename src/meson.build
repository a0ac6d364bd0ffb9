subdir('demo')
subdir('engine')
subdir('cli')
subdir('library')
if gui
  subdir('app')
endif
