datadir = get_option('datadir')

install_subdir('schemas', install_dir: datadir / 'casewright')
install_man('man/casewright-cli.1')
install_data('completions/casewright-cli', install_dir: datadir / 'bash-completion/completions')
install_data('completions/_casewright-cli', install_dir: datadir / 'zsh/site-functions')

if not gui
  subdir_done()
endif

install_man('man/casewright.1')
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
# For running from the build folder.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
