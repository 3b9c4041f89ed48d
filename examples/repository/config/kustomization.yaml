resources: [web.yaml]
patches: [{ path: no-http.yaml }]
