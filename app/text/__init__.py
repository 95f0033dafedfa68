"""From text to forms (`tokenizer`), and from forms to terms (`normalizers`)."""
