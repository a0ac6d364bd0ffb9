ui_resources = gnome.compile_resources('cw-ui-resources', 'casewright.gresource.xml',
  source_dir: ['.', '../icons'],
  c_name: 'cw_ui',
)
