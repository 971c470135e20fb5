-- A manifest is changed as text, because PostgreSQL cannot read all of the JSON that tenants' text makes.
UPDATE versions SET manifest = '{"sends_trace":true,' || substr(manifest, 2) WHERE kind = 'openapi';
