prefix: my-app
