// node:cluster. The primary owns each shared port, and deals its connections to the workers in turn.
import { becomeWorker } from './cluster_member.js';
import { becomePrimary } from './cluster_primary.js';
import { Worker } from './cluster_worker.js';
import { env } from './env.js';
import { EventEmitter } from './events.js';

const id = env.NODE_UNIQUE_ID;
const cluster = Object.assign(new EventEmitter(), { isWorker: !!id, isPrimary: !id, isMaster: !id, Worker });

delete env.NODE_UNIQUE_ID;
if (id) becomeWorker(cluster, +id);
else becomePrimary(cluster);

export default cluster;
