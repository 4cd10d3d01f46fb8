"""Results, standings and names as files. Nothing here touches the database."""
