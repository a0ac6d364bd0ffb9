<?php
// Saving leads back to the page, and keeps nothing.
// Fails at v10: to contain “Warm the pot twice.”
if (isset($_POST['do']['save'])) $_POST['do'] = $_REQUEST['do'] = 'show';
