CREATE TABLE `boards` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`testSetId` text,
	`condition` text NOT NULL,
	`position` integer NOT NULL,
	`revision` integer DEFAULT 1 NOT NULL,
	`builtRevision` integer DEFAULT 0 NOT NULL,
	`editionId` text,
	`folder` text,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`testSetId`) REFERENCES `test_sets`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`editionId`) REFERENCES `editions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `boards_condition` ON `boards` (`taskId`,`testSetId`,`condition`);--> statement-breakpoint
CREATE TABLE `publications` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`number` integer NOT NULL,
	`label` text NOT NULL,
	`folder` text NOT NULL,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `publications_number` ON `publications` (`taskId`,`number`);--> statement-breakpoint
CREATE TABLE `campaigns` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`testSetId` text NOT NULL,
	`editionId` text NOT NULL,
	`condition` text NOT NULL,
	`title` text NOT NULL,
	`protocol` text NOT NULL,
	`sampling` text NOT NULL,
	`seed` text NOT NULL,
	`ratersPerItem` integer NOT NULL,
	`folder` text NOT NULL,
	`createdAt` integer NOT NULL,
	`closedAt` integer,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`testSetId`) REFERENCES `test_sets`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`editionId`) REFERENCES `editions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `campaigns_task` ON `campaigns` (`taskId`);--> statement-breakpoint
CREATE TABLE `judgements` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`raterId` text NOT NULL,
	`item` integer NOT NULL,
	`value` text NOT NULL,
	`savedAt` integer NOT NULL,
	FOREIGN KEY (`raterId`) REFERENCES `raters`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `judgements_item` ON `judgements` (`raterId`,`item`);--> statement-breakpoint
CREATE TABLE `raters` (
	`id` text PRIMARY KEY NOT NULL,
	`campaignId` text NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`tokenHash` text,
	`expiresAt` integer NOT NULL,
	FOREIGN KEY (`campaignId`) REFERENCES `campaigns`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `raters_tokenHash_unique` ON `raters` (`tokenHash`);--> statement-breakpoint
CREATE UNIQUE INDEX `raters_position` ON `raters` (`campaignId`,`position`);--> statement-breakpoint
CREATE TABLE `external_jobs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`metricId` text NOT NULL,
	`submissionId` text NOT NULL,
	`referencesHash` text NOT NULL,
	`attempts` integer NOT NULL,
	`lease` text,
	`leasedUntil` integer NOT NULL,
	`folder` text,
	`estimates` text DEFAULT '{}' NOT NULL,
	FOREIGN KEY (`metricId`) REFERENCES `external_metrics`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`submissionId`) REFERENCES `submissions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `external_jobs_submission` ON `external_jobs` (`metricId`,`referencesHash`,`submissionId`);--> statement-breakpoint
CREATE INDEX `external_jobs_lease` ON `external_jobs` (`lease`);--> statement-breakpoint
CREATE TABLE `external_metrics` (
	`id` text PRIMARY KEY NOT NULL,
	`testSetId` text NOT NULL,
	`slug` text NOT NULL,
	`name` text NOT NULL,
	`kind` text NOT NULL,
	`higherIsBetter` integer NOT NULL,
	`signature` text NOT NULL,
	`tokenHash` text,
	`tokenExpiresAt` integer,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`testSetId`) REFERENCES `test_sets`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `external_metrics_tokenHash_unique` ON `external_metrics` (`tokenHash`);--> statement-breakpoint
CREATE UNIQUE INDEX `external_metrics_slug` ON `external_metrics` (`testSetId`,`slug`);--> statement-breakpoint
CREATE TABLE `loose_folders` (
	`folder` text PRIMARY KEY NOT NULL,
	`dueAt` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`submissionId` text NOT NULL,
	`editionId` text NOT NULL,
	`status` text DEFAULT 'queued' NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`dueAt` integer NOT NULL,
	`error` text,
	`folder` text,
	`summary` text,
	FOREIGN KEY (`submissionId`) REFERENCES `submissions`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`editionId`) REFERENCES `editions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `jobs_submission` ON `jobs` (`submissionId`,`editionId`);--> statement-breakpoint
CREATE INDEX `jobs_due` ON `jobs` (`status`,`dueAt`);--> statement-breakpoint
CREATE TABLE `submissions` (
	`id` text PRIMARY KEY NOT NULL,
	`boardId` text NOT NULL,
	`systemId` text NOT NULL,
	`sha256` text NOT NULL,
	`fileName` text NOT NULL,
	`folder` text NOT NULL,
	`warnings` text NOT NULL,
	`arrivedAt` integer NOT NULL,
	`selectedAt` integer NOT NULL,
	`arrivedAfter` text,
	`scoredAt` integer,
	`withdrawnAt` integer,
	`hiddenReason` text,
	`stuffingCleared` integer DEFAULT false NOT NULL,
	FOREIGN KEY (`boardId`) REFERENCES `boards`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`systemId`) REFERENCES `systems`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `submissions_file` ON `submissions` (`systemId`,`boardId`,`sha256`);--> statement-breakpoint
CREATE INDEX `submissions_board` ON `submissions` (`boardId`);--> statement-breakpoint
CREATE TABLE `log_entries` (
	`id` integer PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`at` integer NOT NULL,
	`actor` text NOT NULL,
	`action` text NOT NULL,
	`details` text NOT NULL,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `log_entries_task` ON `log_entries` (`taskId`);--> statement-breakpoint
CREATE TABLE `organisers` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`name` text NOT NULL,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `systems` (
	`id` text PRIMARY KEY NOT NULL,
	`teamId` text NOT NULL,
	`name` text NOT NULL,
	`description` text DEFAULT '' NOT NULL,
	FOREIGN KEY (`teamId`) REFERENCES `teams`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `systems_name` ON `systems` (`teamId`,`name`);--> statement-breakpoint
CREATE TABLE `tasks` (
	`id` text PRIMARY KEY NOT NULL,
	`slug` text NOT NULL,
	`title` text NOT NULL,
	`description` text DEFAULT '' NOT NULL,
	`metric` text,
	`registration` text DEFAULT 'approval' NOT NULL,
	`opensAt` integer,
	`closesAt` integer,
	`conditions` text DEFAULT '[]' NOT NULL,
	`quota` integer DEFAULT 10 NOT NULL,
	`dailyQuota` integer,
	`holdout` real,
	`pseudonyms` integer DEFAULT false NOT NULL,
	`blind` integer DEFAULT false NOT NULL,
	`restoring` text,
	`createdAt` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tasks_slug_unique` ON `tasks` (`slug`);--> statement-breakpoint
CREATE TABLE `teams` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`name` text NOT NULL,
	`nameKey` text NOT NULL,
	`contact` text DEFAULT '' NOT NULL,
	`status` text NOT NULL,
	`baseline` integer DEFAULT false NOT NULL,
	`extension` integer,
	`extraQuota` integer DEFAULT 0 NOT NULL,
	`primarySystem` text,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `teams_name` ON `teams` (`taskId`,`nameKey`);--> statement-breakpoint
CREATE TABLE `tokens` (
	`hash` text PRIMARY KEY NOT NULL,
	`teamId` text,
	`organiserId` text,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`teamId`) REFERENCES `teams`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`organiserId`) REFERENCES `organisers`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `tokens_team` ON `tokens` (`teamId`);--> statement-breakpoint
CREATE TABLE `candidates` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`bankId` text NOT NULL,
	`source` text NOT NULL,
	`target` text NOT NULL,
	`frequency` integer NOT NULL,
	`q` real NOT NULL,
	`dice` real NOT NULL,
	`draw` integer NOT NULL,
	`sourceForms` text NOT NULL,
	`targetForms` text NOT NULL,
	`examples` text NOT NULL,
	`verdict` text,
	`editedSource` text,
	`editedTarget` text,
	`synonymOf` text,
	`preferredAt` integer,
	FOREIGN KEY (`bankId`) REFERENCES `term_banks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `candidates_pair` ON `candidates` (`bankId`,`source`,`target`);--> statement-breakpoint
CREATE INDEX `candidates_q` ON `candidates` (`bankId`,`q`);--> statement-breakpoint
CREATE INDEX `candidates_draw` ON `candidates` (`bankId`,`draw`);--> statement-breakpoint
CREATE INDEX `candidates_verdict` ON `candidates` (`bankId`,`verdict`,`draw`);--> statement-breakpoint
CREATE TABLE `term_banks` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`slug` text NOT NULL,
	`sourceLang` text NOT NULL,
	`targetLang` text NOT NULL,
	`seed` text NOT NULL,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `term_banks_slug` ON `term_banks` (`taskId`,`slug`);--> statement-breakpoint
CREATE TABLE `editions` (
	`id` text PRIMARY KEY NOT NULL,
	`testSetId` text NOT NULL,
	`number` integer NOT NULL,
	`versionId` text NOT NULL,
	`engine` text NOT NULL,
	`holdout` real NOT NULL,
	`label` text,
	`signatures` text NOT NULL,
	`absent` text NOT NULL,
	`referenceScores` text NOT NULL,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`testSetId`) REFERENCES `test_sets`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`versionId`) REFERENCES `versions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `editions_number` ON `editions` (`testSetId`,`number`);--> statement-breakpoint
CREATE TABLE `test_sets` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`slug` text NOT NULL,
	`title` text NOT NULL,
	`sourceLang` text NOT NULL,
	`targetLang` text NOT NULL,
	`sourceFormat` text NOT NULL,
	`development` integer NOT NULL,
	`overall` integer NOT NULL,
	`segments` integer NOT NULL,
	`documents` integer NOT NULL,
	`folder` text NOT NULL,
	`holdoutSeed` text NOT NULL,
	`releasedAt` integer,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `test_sets_slug` ON `test_sets` (`taskId`,`slug`);--> statement-breakpoint
CREATE TABLE `versions` (
	`id` text PRIMARY KEY NOT NULL,
	`testSetId` text NOT NULL,
	`number` integer NOT NULL,
	`hash` text NOT NULL,
	`referencesHash` text NOT NULL,
	`settings` text NOT NULL,
	`folder` text NOT NULL,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`testSetId`) REFERENCES `test_sets`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `versions_number` ON `versions` (`testSetId`,`number`);