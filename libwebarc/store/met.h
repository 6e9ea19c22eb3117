/* The URLs that a snapshot met, which are its rows of `decision`. */
#ifndef WA_STORE_MET_H
#define WA_STORE_MET_H

/* A condition on the decision `d`: that it is of the snapshot with that id. Its second half is true
 * of every row, and opens the index by snapshot. The search for one URL leaves it out: a server
 * that has seen only small snapshots would take that index for the cheaper, and keep to it in a
 * large one. */
#define WA_IS_MET_BY(snapshot_id) "d.snapshot_id = " snapshot_id " AND d.url <> ''"

#endif
