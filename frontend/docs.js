// With no `validatorUrl`, Swagger UI would send the document's address to another host.
Reflect.get(window, "SwaggerUIBundle")({ url: "/api/v1/openapi.json", dom_id: "#docs", validatorUrl: null });
