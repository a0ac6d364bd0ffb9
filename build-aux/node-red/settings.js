// A Node-RED that listens on loopback, and contacts nothing.
const { NODE_RED_USER, NODE_RED_PASSWORD, NODE_RED_FAULT } = process.env;
const user = { username: NODE_RED_USER, permissions: "*" };

module.exports = {
  uiHost: "127.0.0.1",
  flowFile: "flows.json",
  credentialSecret: false,
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
  adminAuth: {
    type: "credentials",
    users: async (name) => (name === NODE_RED_USER ? user : null),
    authenticate: async (name, password) => (name === NODE_RED_USER && password === NODE_RED_PASSWORD ? user : null),
  },
};

if (NODE_RED_FAULT) require(NODE_RED_FAULT)(module.exports);
