<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/casewright/Casewright/convert">
    <file>playwright-helpers.mjs</file>
  </gresource>
</gresources>
