import type { LanguageSample } from '../../../../test/support/language-sample.ts';

/** An application's templates and data files. Their joins are tested with the models that make them. */
export const sample: LanguageSample = {
  language: 'templates and data',
  files: {
    'shop/views.py': `from shop.orders import place

def checkout(request):
    return place(request)
`,
    'shop/orders.py': `def place(request):
    return request
`,
    'shop/templates/checkout.html': `{% extends "base.html" %}
{% block content %}
  {% for line in order.lines %}{{ line.total|money }}{% endfor %}
  <form action="{% url 'checkout' %}" method="post"></form>
{% endblock %}
`,
    'shop/templates/row.tmpl': `{{ define "row" }}
  {{ range .Lines }}<a href="/lines/{{ .ID }}">{{ .Title }}</a>{{ end }}
{{ end }}
`,
    'db/schema.sql': `CREATE TABLE orders (
  id serial PRIMARY KEY,
  total numeric(8, 2)
);
INSERT INTO orders (total) VALUES (0);
`,
    'db/changelog/lines.xml': `<databaseChangeLog>
  <createTable tableName="lines">
    <column name="title" type="text"/>
  </createTable>
</databaseChangeLog>
`,
    '.env.example': 'SHOP_URL=http://localhost\n',
    'config/shop.toml': '[mail]\nsender = "shop"\n',
    'locales/en.json': '{\n  "order": {\n    "placed": "Thank you"\n  }\n}\n',
  },
  calls: [['shop/views.py#checkout', 'shop/orders.py#place']],
  notCalls: [],
  reaches: [['shop/templates/checkout.html', 'shop/templates/checkout.html#content']],
};
