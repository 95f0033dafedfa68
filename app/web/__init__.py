"""The pages and the REST API. `application.create_application` puts them together."""
