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
ALTER TABLE `boards` ADD `dueRevision` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `campaigns` ADD `shown` text;--> statement-breakpoint
ALTER TABLE `teams` ADD `formerPrimaries` text DEFAULT '[]' NOT NULL;