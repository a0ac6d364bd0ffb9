<?php
// The index of words is lost, so the term shows only in the search field.
// Fails at found: Expected the page’s text to contain
array_map('unlink', glob(DOKU_CONF . '../data/index/[iw][0-9]*.idx'));
