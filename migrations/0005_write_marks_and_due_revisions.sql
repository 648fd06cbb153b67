CREATE TABLE `write_marks` (
	`id` text PRIMARY KEY NOT NULL,
	`changes` integer NOT NULL,
	`madeAt` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `boards` ADD `dueRevision` integer DEFAULT 0 NOT NULL;