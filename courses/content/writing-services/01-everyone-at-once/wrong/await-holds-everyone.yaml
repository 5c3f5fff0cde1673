2: ["`await db.query(sql)`, where the database does the work"]
3: 500
