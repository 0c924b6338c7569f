"""How Street by Street is charted."""
