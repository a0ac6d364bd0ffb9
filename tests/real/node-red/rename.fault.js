// Deploying keeps nothing.
// Fails at v11: Nothing matches
module.exports = require("./drag.fault.js");
