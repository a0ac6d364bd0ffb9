// The server refuses every injection.
// Fails at v7: Nothing matches
module.exports = (settings) => {
  settings.httpAdminMiddleware = (request, response, next) =>
    request.path.startsWith("/inject/") ? response.sendStatus(500) : next();
};
