engine_tests += {
  'model': ['case-file', 'catalogue', 'check', 'document', 'edit', 'json', 'map', 'map-edit', 'template'],
}
