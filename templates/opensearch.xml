<?xml version="1.0" encoding="UTF-8"?>
{% set address = this.site ~ "/collections/" ~ collection.name|urlencode %}
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>{{ collection.name[:16] }}</ShortName>
  <Description>Bulgu: {{ _("Search in {name}", name=collection.name) }}</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Image type="image/svg+xml" width="16" height="16">{{ this.site }}/static/icon.svg</Image>
  <Url type="text/html" template="{{ address }}?q={searchTerms}"/>
  <Url type="application/x-suggestions+json" template="{{ address }}/complete?q={searchTerms}"/>
</OpenSearchDescription>
