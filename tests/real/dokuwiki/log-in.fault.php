<?php
// No password is right.
// Fails at greeted: Sorry, username or password was wrong
if (isset($_POST['p'])) $_POST['p'] = $_REQUEST['p'] = 'another';
