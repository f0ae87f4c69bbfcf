GRANT SELECT, INSERT, UPDATE, DELETE ON
  workspaces, members, customers, holdings, sources, documents, audiences, editions, readings, clauses, links,
  passages, generations, indexed_readings, postings, vectors, conversations, answers, citations
TO fineprint_tenant;
