<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="casewright">
  <schema id="io.github.casewright.Casewright" path="/io/github/casewright/Casewright/">
    <key name="window-width" type="i">
      <default>1400</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>880</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="show-browser" type="b">
      <default>false</default>
      <summary>Whether tests run in a browser window that can be seen</summary>
    </key>
  </schema>
</schemalist>
