<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/casewright/Casewright/store">
    <file>migrations/001-runs.sql</file>
    <file>migrations/002-prompts.sql</file>
    <file>queries/attempt-list.sql</file>
    <file>queries/graph-add.sql</file>
    <file>queries/graph-expire.sql</file>
    <file>queries/graph-find.sql</file>
    <file>queries/graph-list.sql</file>
    <file>queries/graph-remove.sql</file>
    <file>queries/graph-use.sql</file>
    <file>queries/lookup-count.sql</file>
    <file>queries/lookup-read.sql</file>
    <file>queries/lookup-remove.sql</file>
    <file>queries/metadata-add.sql</file>
    <file>queries/metadata-list.sql</file>
    <file>queries/phrase-add.sql</file>
    <file>queries/phrase-list.sql</file>
    <file>queries/phrase-remove.sql</file>
    <file>queries/run-add.sql</file>
    <file>queries/run-list-by-file.sql</file>
    <file>queries/run-list.sql</file>
    <file>queries/run-read.sql</file>
    <file>queries/step-add.sql</file>
    <file>queries/step-list.sql</file>
  </gresource>
</gresources>
