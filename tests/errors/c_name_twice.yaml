types:
  HTTPServer: {}
  HttpServer: {}
