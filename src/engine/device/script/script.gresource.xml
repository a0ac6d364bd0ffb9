<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/casewright/script">
    <file>actions.js</file>
    <file>aria.js</file>
    <file>audio-tap.js</file>
    <file>checks.js</file>
    <file>dom.js</file>
    <file>durable.js</file>
    <file>likeness.js</file>
    <file>locate.js</file>
    <file>main.js</file>
    <file>media.js</file>
    <file>names.js</file>
    <file>pointer.js</file>
    <file>restock.js</file>
    <file>probe.js</file>
    <file>selectors.js</file>
    <file>sight.js</file>
    <file>stock.js</file>
    <file>survey.js</file>
    <file>timing.js</file>
    <file>veil.js</file>
  </gresource>
</gresources>
