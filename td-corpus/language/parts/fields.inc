string from = "fields.inc";
