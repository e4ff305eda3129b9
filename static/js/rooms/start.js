// Opens the socket at once, so that its round trip passes while the table is first drawn. htmx would wait for that.

htmx.process(document.getElementById("room"));
