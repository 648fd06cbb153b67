DROP INDEX `submissions_file`;--> statement-breakpoint
ALTER TABLE `submissions` ADD `reading` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX `submissions_file` ON `submissions` (`systemId`,`boardId`,`sha256`,`reading`);