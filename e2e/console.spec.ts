import { keepOnePage } from "./console/console-page";
import { documentsSteps } from "./console/documents-steps";
import { oversightSteps } from "./console/oversight-steps";
import { pagingSteps } from "./console/paging-steps";
import { rolesSteps } from "./console/roles-steps";
import { settingsSteps } from "./console/settings-steps";
import { signingInSteps } from "./console/signing-in-steps";
import { ownServer } from "./support/own-server";

const server = ownServer({ FINEPRINT_MULTILINGUAL_EMBEDDER: "./no-such-model" });
keepOnePage();

signingInSteps(server);
documentsSteps(server);
settingsSteps(server);
pagingSteps(server);
oversightSteps(server);
rolesSteps(server);
