// Deploying keeps nothing.
// Fails at v9: to contain “timestamp”
module.exports = require("./drag.fault.js");
