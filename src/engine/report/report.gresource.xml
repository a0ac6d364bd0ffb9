<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/casewright/Casewright/report">
    <file>templates/failures.html</file>
    <file>templates/graph.svg</file>
    <file>templates/junit.xml</file>
    <file>templates/report.css</file>
    <file>templates/report.html</file>
  </gresource>
</gresources>
