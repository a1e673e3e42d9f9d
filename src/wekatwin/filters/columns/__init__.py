"""The filters that change columns, and treat later rows as they treated the training rows."""
