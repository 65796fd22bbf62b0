<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-medeval-study">
    <comment>MedEval study</comment>
    <comment xml:lang="zh_TW">MedEval 研究</comment>
    <glob pattern="*.medeval"/>
  </mime-type>
</mime-info>
