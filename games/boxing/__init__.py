"""Boxing: walk a pencil round your own ring of numbers, and outpunch the other one."""
