<?php
// Runs before each request, so that the wiki uses this folder rather than the system's.
define('DOKU_CONF', __DIR__ . '/');
if (PHP_SAPI === 'cli') $_SERVER += ['HTTP_HOST' => '127.0.0.1', 'SERVER_PORT' => 80];
elseif (file_exists(__DIR__ . '/fault.php')) require __DIR__ . '/fault.php';
