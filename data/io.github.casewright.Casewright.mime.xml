<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-casewright-test+json">
    <comment>Casewright test</comment>
    <comment xml:lang="de">Casewright-Test</comment>
    <sub-class-of type="application/json"/>
    <icon name="io.github.casewright.Casewright"/>
    <glob pattern="*.case.json"/>
  </mime-type>
  <mime-type type="application/x-casewright-map+json">
    <comment>Casewright interface map</comment>
    <comment xml:lang="de">Casewright-Oberflächenkarte</comment>
    <sub-class-of type="application/json"/>
    <icon name="io.github.casewright.Casewright"/>
    <glob pattern="*.interface.json"/>
  </mime-type>
</mime-info>
