<?php
// Saving keeps the page as it was.
// Fails at v15: Nothing matches
if (isset($_POST['do']['save']))
    $_POST['wikitext'] = $_REQUEST['wikitext'] = file_get_contents(DOKU_CONF . '../data/pages/recipes/tea.txt');
