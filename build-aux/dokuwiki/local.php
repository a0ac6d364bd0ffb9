<?php
// A wiki that contacts nothing, and keeps all that it writes beside this file.
$conf['title'] = 'Kitchen Wiki';
$conf['savedir'] = __DIR__ . '/../data';
$conf['license'] = '';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['jquerycdn'] = 0;
$conf['disableactions'] = 'register,resendpwd';
