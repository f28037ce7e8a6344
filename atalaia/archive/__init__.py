"""Moving data in and out: import, backup, restore and portal lists."""
