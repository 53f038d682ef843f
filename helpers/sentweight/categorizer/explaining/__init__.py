"""Why a document got its category, and what each category rests on."""
