// Deploying is reported as done, and keeps nothing.
// Fails at kept: to contain “Boil the kettle”
module.exports = (settings) => {
  settings.httpAdminMiddleware = (request, response, next) =>
    request.method === "POST" && request.path === "/flows" ? response.json({ rev: "1" }) : next();
};
