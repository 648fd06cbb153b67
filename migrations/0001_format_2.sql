CREATE TABLE `task_metrics` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`track` text,
	`needsReferences` integer NOT NULL,
	`slug` text NOT NULL,
	`name` text NOT NULL,
	`kind` text NOT NULL,
	`higherIsBetter` integer NOT NULL,
	`signature` text NOT NULL,
	`tokenHash` text,
	`tokenExpiresAt` integer,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `task_metrics_tokenHash_unique` ON `task_metrics` (`tokenHash`);--> statement-breakpoint
CREATE UNIQUE INDEX `task_metrics_slug` ON `task_metrics` (`taskId`,`slug`);--> statement-breakpoint
CREATE TABLE `handout_files` (
	`boardId` text NOT NULL,
	`name` text NOT NULL,
	`bytes` integer NOT NULL,
	`sha256` text NOT NULL,
	`folder` text NOT NULL,
	`uploadedAt` integer NOT NULL,
	FOREIGN KEY (`boardId`) REFERENCES `boards`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `handout_files_name` ON `handout_files` (`boardId`,`name`);--> statement-breakpoint
CREATE TABLE `form_replies` (
	`key` text PRIMARY KEY NOT NULL,
	`reply` text,
	`expiresAt` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `write_marks` (
	`id` text PRIMARY KEY NOT NULL,
	`changes` integer NOT NULL,
	`madeAt` integer NOT NULL
);
--> statement-breakpoint
DROP INDEX `submissions_file`;--> statement-breakpoint
ALTER TABLE `submissions` ADD `reading` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `submissions` ADD `othersCleared` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `submissions` ADD `fingerprint` text;--> statement-breakpoint
CREATE UNIQUE INDEX `submissions_file` ON `submissions` (`systemId`,`boardId`,`sha256`,`reading`);--> statement-breakpoint
ALTER TABLE `boards` ADD `track` text;--> statement-breakpoint
ALTER TABLE `boards` ADD `direction` text;--> statement-breakpoint
ALTER TABLE `boards` ADD `dueRevision` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `campaigns` ADD `shown` text;--> statement-breakpoint
ALTER TABLE `external_metrics` ADD `taskMetricId` text REFERENCES task_metrics(id);--> statement-breakpoint
ALTER TABLE `external_metrics` ADD `readsTerms` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `tasks` ADD `conditionDescriptions` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `tasks` ADD `tracks` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `teams` ADD `formerPrimaries` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `teams` ADD `trackMarks` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `test_sets` ADD `track` text;