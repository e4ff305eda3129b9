<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>{{ site_address }}/</loc></url>
  {% for slug in catalog %}
    <url><loc>{{ site_address }}{% url 'ways' slug %}</loc></url>
  {% endfor %}
  {% for page in pages %}
    <url>
      <loc>{{ site_address }}{{ page.get_absolute_url }}</loc>
      <lastmod>{{ page.changed_on|date:"Y-m-d" }}</lastmod>
    </url>
  {% endfor %}
</urlset>
