"""Articles as files: JSON Lines, CSV and XLSX, written in constant memory."""
