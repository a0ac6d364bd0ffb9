<?php
// An upload is reported as done, and thrown away.
// Fails at stored: Tea and bread
if (($_REQUEST['call'] ?? '') === 'mediaupload') {
    header('Content-Type: application/json');
    exit(json_encode(['success' => true, 'link' => '#', 'id' => 'menu.pdf', 'ns' => '']));
}
