def tax_rate(country):
    return {"de": 0.19, "fr": 0.2}[country]
