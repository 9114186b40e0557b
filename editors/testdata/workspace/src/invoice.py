def invoice_total(items, tax_rate):
    return round(sum(items) * (1 + tax_rate))
